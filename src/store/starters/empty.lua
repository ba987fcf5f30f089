-- Type the start of a hook's name, such as onChain, and press Tab.
-- Press F1 for the list of hooks.

