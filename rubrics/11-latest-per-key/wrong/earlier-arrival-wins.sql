-- fails: changelog, convergence, state
-- diagnosis: wrong-tie-breaker
SELECT truck, city, fuel, report_time
FROM reports
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time DESC, report_id) = 1;
