-- Stands in for the shop: one order a minute, for the last week. Ids rise with time.
CREATE VIEW shop_orders AS
SELECT id, placed_at, (ARRAY['coffee', 'tea', 'cocoa'])[1 + id % 3] AS product, 5 + id % 17 AS dollars
FROM generate_series(date_trunc('day', localtimestamp) - interval '7 days', localtimestamp, '1 minute') placed_at,
  CAST(extract(epoch FROM placed_at) / 60 AS int) id;

CREATE TABLE staged_orders (run timestamp, id int, placed_at timestamp, product text, dollars numeric);
CREATE TABLE orders (id int PRIMARY KEY, placed_at timestamp, product text, euros numeric);
