CREATE TABLE IF NOT EXISTS orders (day date, number int, customer_id int, amount numeric(10, 2));
DELETE FROM orders WHERE day = '${bizdate}';
INSERT INTO orders
SELECT day, number, customer_id, cents / 100.0
FROM raw_orders
WHERE day = '${bizdate}' AND status = 'paid';
