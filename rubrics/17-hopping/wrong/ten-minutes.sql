-- fails: changelog, convergence
-- diagnosis: wrong-window-size
SELECT tenant, window_end AS as_of, SUM(tokens) AS used
FROM TABLE(HOP(TABLE calls, DESCRIPTOR(call_time), INTERVAL '5' MINUTE, INTERVAL '10' MINUTE))
GROUP BY tenant, window_start, window_end;
