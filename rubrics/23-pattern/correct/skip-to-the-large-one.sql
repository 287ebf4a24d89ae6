SELECT *
FROM (SELECT card, CAST(amount AS BIGINT) AS amount, pay_time FROM payments)
MATCH_RECOGNIZE (
  PARTITION BY card
  ORDER BY pay_time
  MEASURES probe.amount AS small_amount, spree.amount AS large_amount, spree.pay_time AS alert_time
  AFTER MATCH SKIP TO LAST spree
  PATTERN (probe spree) WITHIN INTERVAL '10' MINUTE
  DEFINE spree AS 10 * probe.amount <= spree.amount
);
