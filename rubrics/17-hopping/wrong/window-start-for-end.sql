-- fails: convergence
-- diagnosis: window-start-for-end
SELECT tenant, window_start AS as_of, SUM(tokens) AS used
FROM TABLE(HOP(TABLE calls, DESCRIPTOR(call_time), INTERVAL '5' MINUTE, INTERVAL '15' MINUTE))
GROUP BY tenant, window_start, window_end;
