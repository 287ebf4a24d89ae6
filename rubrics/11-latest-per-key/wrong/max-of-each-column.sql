-- fails: changelog, convergence, state
-- diagnosis: max-of-each-column
SELECT truck, MAX(city) AS city, MAX(fuel) AS fuel, MAX(report_time) AS report_time
FROM reports
GROUP BY truck;
