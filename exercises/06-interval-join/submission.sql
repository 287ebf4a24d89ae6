-- The right rows. But how long does the join keep a click?
SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
  AND TIMESTAMPDIFF(MINUTE, c.click_time, p.purchase_time) BETWEEN 0 AND 30;
