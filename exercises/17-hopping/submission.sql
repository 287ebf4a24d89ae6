-- Fifteen minutes, in steps of five. Is it always the last fifteen?
SELECT tenant, window_end AS as_of, SUM(tokens) AS used
FROM TABLE(CUMULATE(TABLE calls, DESCRIPTOR(call_time), INTERVAL '5' MINUTE, INTERVAL '15' MINUTE))
GROUP BY tenant, window_start, window_end;
