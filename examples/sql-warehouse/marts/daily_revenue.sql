CREATE TABLE IF NOT EXISTS daily_revenue (day date, country text, revenue numeric);
DELETE FROM daily_revenue WHERE day = '${bizdate}';
INSERT INTO daily_revenue
SELECT o.day, c.country, sum(o.amount)
FROM orders o JOIN customers c ON c.id = o.customer_id
WHERE o.day = '${bizdate}'
GROUP BY o.day, c.country;
