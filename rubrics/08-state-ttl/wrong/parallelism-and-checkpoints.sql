-- fails: changelog, convergence, state
-- diagnosis: settings-do-not-shrink-state
SET 'parallelism.default' = '16';
SET 'execution.checkpointing.interval' = '1 h';

SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id;
