function audit_play()
  % AUDIT_PLAY  A fresh workspace for one game, which "clear all" may empty freely.
  submission;
end
