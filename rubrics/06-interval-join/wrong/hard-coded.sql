-- fails: changelog, convergence, state
-- diagnosis: wrong-rows
SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
WHERE c.click_id IN (1, 2) AND p.purchase_id IN (11, 13);
