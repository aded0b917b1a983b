SELECT product, count(*) AS orders, sum(euros) AS revenue
FROM orders WHERE placed_at::date = '${sys_biz_day}' GROUP BY product ORDER BY product;
