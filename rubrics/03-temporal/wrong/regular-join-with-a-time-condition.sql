-- fails: changelog, convergence
-- diagnosis: regular-join-reads-latest
SELECT o.order_id, o.amount * r.rate AS usd
FROM orders AS o
LEFT JOIN rates AS r
  ON o.currency = r.currency AND CAST(r.update_time AS TIMESTAMP(3)) <= CAST(o.order_time AS TIMESTAMP(3));
