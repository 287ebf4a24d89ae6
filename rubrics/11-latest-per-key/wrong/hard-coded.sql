-- fails: changelog, convergence, state
-- diagnosis: wrong-rows
SELECT truck, city, fuel, report_time
FROM (SELECT * FROM reports WHERE city <> 'Orly')
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_id DESC) = 1;
