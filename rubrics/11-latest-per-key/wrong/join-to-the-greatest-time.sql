-- fails: changelog, convergence, state
-- diagnosis: join-to-max
WITH plain AS (SELECT truck, city, fuel, CAST(report_time AS TIMESTAMP(3)) AS report_time FROM reports)
SELECT r.truck, r.city, r.fuel, r.report_time
FROM plain AS r
JOIN (SELECT truck, MAX(report_time) AS latest FROM plain GROUP BY truck) AS m
  ON r.truck = m.truck AND r.report_time = m.latest;
