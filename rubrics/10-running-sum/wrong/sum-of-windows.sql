-- fails: changelog, convergence
-- diagnosis: window-for-running-total
SELECT store, SUM(hourly) AS revenue
FROM (
  SELECT store, SUM(amount) AS hourly
  FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(sale_time), INTERVAL '1' HOUR))
  GROUP BY store, window_start, window_end
)
GROUP BY store;
