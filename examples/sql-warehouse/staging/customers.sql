DROP TABLE IF EXISTS customers;
CREATE TABLE customers AS
SELECT id, trim(name) AS name, upper(country) AS country FROM raw_customers;
