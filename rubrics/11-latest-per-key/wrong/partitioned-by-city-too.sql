-- fails: changelog, convergence, state
-- diagnosis: wrong-partition
SELECT truck, city, fuel, report_time
FROM reports
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck, city ORDER BY report_time DESC) = 1;
