CREATE TABLE monitor (id INTEGER PRIMARY KEY, name TEXT, active BOOLEAN, interval INTEGER, url TEXT, type TEXT, keyword TEXT,
  maxretries INTEGER, ignore_tls BOOLEAN, maxredirects INTEGER, accepted_statuscodes_json TEXT, method TEXT, auth_method TEXT,
  parent INTEGER, invert_keyword BOOLEAN, timeout DOUBLE);
CREATE TABLE tag (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE monitor_tag (monitor_id INTEGER, tag_id INTEGER, value TEXT);
CREATE TABLE notification (id INTEGER PRIMARY KEY, name TEXT, active BOOLEAN, config TEXT);
CREATE TABLE monitor_notification (monitor_id INTEGER, notification_id INTEGER);
CREATE TABLE status_page (id INTEGER PRIMARY KEY, slug TEXT, title TEXT, published BOOLEAN);
CREATE TABLE "group" (id INTEGER PRIMARY KEY, name TEXT, weight INTEGER, status_page_id INTEGER);
CREATE TABLE monitor_group (monitor_id INTEGER, group_id INTEGER, weight INTEGER);
CREATE TABLE maintenance (id INTEGER PRIMARY KEY, title TEXT);
INSERT INTO monitor VALUES
  (1, 'Client A', 0, 60, 'https://', 'group', NULL, 0, 0, 10, '["200-299"]', 'GET', NULL, NULL, 0, 0),
  (2, 'Shop', 1, 90, 'https://shop.example/', 'keyword', 'Add to cart', 1, 0, 0, '["200"]', 'GET', NULL, 1, 0, 12.5),
  (3, 'Form', 1, 60, 'https://shop.example/form', 'http', NULL, 0, 0, 10, '["200-299"]', 'POST', NULL, NULL, 0, 48);
INSERT INTO tag VALUES (1, 'prod');
INSERT INTO monitor_tag VALUES (2, 1, '');
INSERT INTO notification VALUES (1, 'Chat', 1, '{"type":"discord","discordWebhookUrl":"https://discord.example/api/webhooks/1/SECRET-1","threadId":"7"}');
INSERT INTO monitor_notification VALUES (2, 1);
INSERT INTO status_page VALUES (1, 'client-a', 'Client A', 1);
INSERT INTO "group" VALUES (1, 'Sites', 1, 1);
INSERT INTO monitor_group VALUES (2, 1, 1), (3, 1, 2);
INSERT INTO maintenance VALUES (1, 'Patch night');
