-- fails: changelog, convergence
-- diagnosis: ttl-forgets-group
-- The state was bounded already, and now a silent truck is on the map twice.
SET 'table.exec.state.ttl' = '7 d';

SELECT truck, city, fuel, report_time
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time DESC) AS n
  FROM reports
)
WHERE n = 1;
