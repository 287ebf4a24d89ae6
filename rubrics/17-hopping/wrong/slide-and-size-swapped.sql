-- invalid: window-interval
SELECT tenant, window_end AS as_of, SUM(tokens) AS used
FROM TABLE(HOP(TABLE calls, DESCRIPTOR(call_time), INTERVAL '15' MINUTE, INTERVAL '5' MINUTE))
GROUP BY tenant, window_start, window_end;
