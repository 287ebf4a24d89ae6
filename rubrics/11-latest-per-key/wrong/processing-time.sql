-- fails: changelog, convergence
-- may-fail: state
-- diagnosis: arrival-order-for-event-time
SELECT truck, city, fuel, report_time
FROM (SELECT *, PROCTIME() AS proc_time FROM reports)
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY proc_time DESC) = 1;
