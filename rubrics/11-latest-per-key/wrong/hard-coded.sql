-- fails: changelog, convergence, state
-- diagnosis: wrong-rows
SELECT truck, city, fuel, report_time
FROM (SELECT * FROM reports WHERE fuel IN (80, 55, 60, 40, 79, 78))
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_id DESC) = 1;
