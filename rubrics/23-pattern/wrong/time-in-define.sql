-- fails: state
-- diagnosis: pattern-without-within
SELECT card, small_amount, large_amount, alert_time
FROM payments
MATCH_RECOGNIZE (
  PARTITION BY card
  ORDER BY pay_time
  MEASURES S.amount AS small_amount, L.amount AS large_amount, L.pay_time AS alert_time
  AFTER MATCH SKIP TO NEXT ROW
  PATTERN (S L)
  DEFINE L AS L.amount >= 10 * S.amount AND L.pay_time < S.pay_time + INTERVAL '10' MINUTE
);
