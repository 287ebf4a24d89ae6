-- fails: changelog, convergence
-- diagnosis: over-for-window
SELECT tenant, call_time AS as_of,
  SUM(tokens) OVER (PARTITION BY tenant ORDER BY call_time RANGE INTERVAL '15' MINUTE PRECEDING) AS used
FROM calls;
