WITH slices AS (
  SELECT tenant, window_time AS slice_time, SUM(tokens) AS tokens
  FROM TUMBLE(TABLE calls, DESCRIPTOR(call_time), INTERVAL '5' MINUTE)
  GROUP BY tenant, window_start, window_end, window_time
)
SELECT tenant, window_start + INTERVAL '15' MINUTE AS as_of, SUM(tokens) AS used
FROM HOP(TABLE slices, DESCRIPTOR(slice_time), INTERVAL '300' SECOND(3), INTERVAL '15' MINUTE)
GROUP BY tenant, window_start, window_end;
