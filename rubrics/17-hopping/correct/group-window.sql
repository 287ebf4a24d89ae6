SELECT tenant, HOP_END(call_time, INTERVAL '5' MINUTE, INTERVAL '15' MINUTE) AS as_of, SUM(tokens) AS used
FROM calls
GROUP BY tenant, HOP(call_time, INTERVAL '5' MINUTE, INTERVAL '15' MINUTE);
