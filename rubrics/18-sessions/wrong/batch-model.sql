-- fails: changelog
-- may-fail: convergence
-- diagnosis: group-by-without-window
WITH marked AS (
  SELECT *, LAG(click_time) OVER (PARTITION BY user_id ORDER BY click_time) AS previous_time FROM clicks
), numbered AS (
  SELECT *, SUM(CASE WHEN click_time > previous_time + INTERVAL '30' MINUTE THEN 1 ELSE 0 END)
    OVER (PARTITION BY user_id ORDER BY click_time) AS visit
  FROM marked
)
SELECT user_id, MIN(click_time) AS started, COUNT(*) AS n
FROM numbered
GROUP BY user_id, visit;
