DELETE FROM staged_orders WHERE run = '${sys_plan_datetime}';

INSERT INTO staged_orders
SELECT '${sys_plan_datetime}', * FROM shop_orders WHERE id > ${previous.max_id ?? 0} AND placed_at < '${hour}';

-- This row is the task's values. With no new orders, the watermark stays where it was.
SELECT count(*) AS rows, coalesce(max(id), ${previous.max_id ?? 0}) AS max_id
FROM staged_orders WHERE run = '${sys_plan_datetime}';
