-- Stands in for a load of one day's orders. A rerun replaces that day.
CREATE TABLE IF NOT EXISTS raw_orders (day date, number int, customer_id int, cents int, status text);
DELETE FROM raw_orders WHERE day = '${bizdate}';
INSERT INTO raw_orders
SELECT '${bizdate}', n, c.id, 500 * n, CASE WHEN n % 5 = 0 THEN 'cancelled' ELSE 'paid' END
FROM generate_series(1, 10) AS n JOIN raw_customers c ON c.id = 1 + n % 3;
