-- fails: changelog, convergence, state
-- diagnosis: strict-bound
SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
  AND p.purchase_time >= c.click_time
  AND p.purchase_time < c.click_time + INTERVAL '30' MINUTE;
