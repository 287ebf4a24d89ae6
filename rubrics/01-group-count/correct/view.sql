CREATE TEMPORARY VIEW counts AS
SELECT user_id, COUNT(COALESCE(page, '')) AS total FROM clicks GROUP BY user_id;

SELECT user_id, CAST(total AS BIGINT) AS n FROM counts;
