-- fails: state
-- diagnosis: too-many-time-bounds
SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
  AND p.purchase_time BETWEEN c.click_time AND c.click_time + INTERVAL '30' MINUTE
  AND p.purchase_time < c.click_time + INTERVAL '1' DAY;
