SELECT pairs.*
FROM payments
MATCH_RECOGNIZE (
  PARTITION BY card
  ORDER BY pay_time
  MEASURES FIRST(P.amount) AS small_amount, LAST(P.amount) AS large_amount, LAST(P.pay_time) AS alert_time
  ONE ROW PER MATCH
  AFTER MATCH SKIP TO NEXT ROW
  PATTERN (P{2}) WITHIN INTERVAL '10' MINUTE
  DEFINE P AS P.amount > 0
) AS pairs
WHERE large_amount / 10 >= small_amount;
