-- fails: changelog, convergence
-- diagnosis: wrong-kind-of-window
SELECT tenant, window_end AS as_of, SUM(tokens) AS used
FROM TABLE(TUMBLE(TABLE calls, DESCRIPTOR(call_time), INTERVAL '15' MINUTE))
GROUP BY tenant, window_start, window_end;
