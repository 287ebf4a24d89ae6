-- fails: changelog, convergence
-- diagnosis: slide-and-size-swapped
SELECT tenant, HOP_END(call_time, INTERVAL '15' MINUTE, INTERVAL '5' MINUTE) AS as_of, SUM(tokens) AS used
FROM calls
GROUP BY tenant, HOP(call_time, INTERVAL '15' MINUTE, INTERVAL '5' MINUTE);
