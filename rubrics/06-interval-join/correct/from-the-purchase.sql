SELECT purchase_id, click_id
FROM purchases AS p
JOIN clicks AS c ON p.visitor = c.visitor
  AND c.click_time BETWEEN p.purchase_time - INTERVAL '30' MINUTE AND p.purchase_time;
