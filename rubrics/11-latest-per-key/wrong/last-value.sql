-- fails: changelog, convergence
-- may-fail: state
-- diagnosis: arrival-order-for-event-time
SELECT truck, LAST_VALUE(city) AS city, LAST_VALUE(fuel) AS fuel, MAX(report_time) AS report_time
FROM reports
GROUP BY truck;
