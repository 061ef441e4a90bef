"""What both record extractors share: mention tagging, document context, anchors and slots."""
