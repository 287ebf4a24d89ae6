-- fails: changelog, state
-- diagnosis: self-join-keeps-every-row
SELECT meter, read_time, used
FROM (
  SELECT r.meter, CAST(r.read_time AS TIMESTAMP(3)) AS read_time, r.kwh - earlier.kwh AS used,
    ROW_NUMBER() OVER (PARTITION BY r.meter, r.read_time ORDER BY earlier.read_time DESC) AS n
  FROM readings r
  LEFT JOIN readings earlier ON r.meter = earlier.meter AND r.read_time > earlier.read_time
)
WHERE n = 1;
