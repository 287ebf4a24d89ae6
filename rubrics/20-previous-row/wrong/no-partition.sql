-- fails: convergence, state
-- diagnosis: wrong-partition
SELECT meter, read_time, kwh - LAG(kwh) OVER (ORDER BY read_time) AS used
FROM readings;
