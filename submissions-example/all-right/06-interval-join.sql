SELECT c.click_id, p.purchase_id
FROM clicks AS c, purchases AS p
WHERE c.visitor = p.visitor
  AND p.purchase_time BETWEEN c.click_time AND c.click_time + INTERVAL '30' MINUTE;
