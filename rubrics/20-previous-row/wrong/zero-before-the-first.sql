-- fails: convergence, state
-- diagnosis: default-for-null
SELECT meter, read_time, kwh - COALESCE(LAG(kwh) OVER (PARTITION BY meter ORDER BY read_time), 0) AS used
FROM readings;
