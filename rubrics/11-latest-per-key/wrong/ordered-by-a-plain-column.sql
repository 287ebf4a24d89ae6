-- fails: changelog, convergence
-- may-fail: state
-- diagnosis: plain-order-loses-ties
SELECT truck, city, fuel, report_time
FROM (SELECT *, DATE_FORMAT(report_time, 'yyyy-MM-dd HH:mm:ss') AS stamp FROM reports)
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY stamp DESC) = 1;
