-- fails: convergence, state
-- diagnosis: wrong-rows
SELECT card, small_amount, large_amount, alert_time
FROM payments
MATCH_RECOGNIZE (
  PARTITION BY card
  ORDER BY pay_time
  MEASURES S.amount AS small_amount, L.amount AS large_amount, L.pay_time AS alert_time
  AFTER MATCH SKIP TO NEXT ROW
  PATTERN (S L) WITHIN INTERVAL '10' MINUTE
  DEFINE L AS L.amount >= 10 * S.amount
)
WHERE large_amount IN (20, 500, 50, 30, 300, 1000000);
