"""The three-way merge of a tab, and the protocol that keeps its writes safe."""
