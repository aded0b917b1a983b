-- It is built aside and swapped in, so that readers never see it half filled.
CREATE TABLE country_share_new AS
WITH totals AS (SELECT country, sum(revenue) AS revenue FROM daily_revenue GROUP BY country)
SELECT country, revenue, round(100 * revenue / sum(revenue) OVER ()) AS percent FROM totals;
DROP TABLE IF EXISTS country_share;
ALTER TABLE country_share_new RENAME TO country_share;
