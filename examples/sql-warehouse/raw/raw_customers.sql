-- Stands in for a copy of the shop's customers.
CREATE TABLE IF NOT EXISTS raw_customers (id int PRIMARY KEY, name text, country text);
INSERT INTO raw_customers
VALUES (1, ' Ada ', 'gb'), (2, 'Lin', 'cn'), (3, 'Mei', 'CN')
ON CONFLICT (id) DO NOTHING;
