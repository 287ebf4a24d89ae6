SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
  AND TIMESTAMPDIFF(SECOND, c.click_time, p.purchase_time) BETWEEN 0 AND 1800;
