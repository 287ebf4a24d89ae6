-- fails: convergence
-- diagnosis: wrong-rows
SELECT tenant, window_end AS as_of, SUM(tokens) AS used
FROM TABLE(HOP(TABLE calls, DESCRIPTOR(call_time), INTERVAL '5' MINUTE, INTERVAL '15' MINUTE))
WHERE tokens IN (100, 20, 3, 50, 7, 1, 99999, 11)
GROUP BY tenant, window_start, window_end;
