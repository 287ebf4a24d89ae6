-- fails: convergence, state
-- diagnosis: wrong-rows
SELECT meter, read_time, kwh - LAG(kwh) OVER (PARTITION BY meter ORDER BY read_time) AS used
FROM readings
WHERE meter IN ('attic', 'barn', 'dock');
