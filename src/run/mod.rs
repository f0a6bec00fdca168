//! Building and running one program under limits: facts about a process, no verdicts.
