INSERT INTO orders
SELECT id, placed_at, product, round(dollars * ${up.fetch_rates.euros_per_dollar}, 2)
FROM staged_orders WHERE run = '${sys_plan_datetime}'
ON CONFLICT (id) DO UPDATE SET euros = excluded.euros;
