-- fails: state
-- diagnosis: state-is-never-cleared
SELECT card, small_amount, large_amount, alert_time
FROM (
  SELECT card, LAG(amount) OVER w AS small_amount, amount AS large_amount,
    LAG(pay_time) OVER w AS small_time, pay_time AS alert_time
  FROM payments
  WINDOW w AS (PARTITION BY card ORDER BY pay_time)
)
WHERE large_amount >= 10 * small_amount AND alert_time < small_time + INTERVAL '10' MINUTE;
