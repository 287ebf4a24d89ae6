-- fails: changelog, convergence, state
-- diagnosis: keeps-first-row
SELECT truck, city, fuel, report_time
FROM reports
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time ASC) = 1;
