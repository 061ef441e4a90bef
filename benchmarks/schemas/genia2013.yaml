# Model-written. The names are GENIA's own.
Gene_expression:
  description: a gene is expressed and its protein is made
  triggers: [express, produce, overexpression]
  roles: {Theme: the gene or protein that is expressed}
Transcription:
  description: a gene is copied into mRNA
  triggers: [transcribe, transcription]
  roles: {Theme: the gene that is transcribed}
Protein_catabolism:
  description: a protein is broken down
  triggers: [degrade, cleave, proteolysis]
  roles: {Theme: the protein that is degraded}
Phosphorylation:
  description: a phosphate group is added to a protein
  triggers: [phosphorylate]
  roles: {Theme: the protein that is phosphorylated}
Localization:
  description: a protein moves within the cell or out of it
  triggers: [translocate, secrete, localize]
  roles: {Theme: the protein that moves, ToLoc: where it goes}
Binding:
  description: a protein binds to another molecule
  triggers: [bind, interact, complex]
  roles: {Theme: the protein that binds or is bound}
Regulation:
  description: something affects a gene or a process
  triggers: [regulate, affect, modulate]
  roles: {Theme: what is regulated, Cause: what regulates it}
Positive_regulation:
  description: something activates or increases a gene or a process
  triggers: [induce, activate, increase]
  roles: {Theme: what is increased, Cause: what increases it}
Negative_regulation:
  description: something inhibits or lowers a gene or a process
  triggers: [inhibit, reduce, block]
  roles: {Theme: what is inhibited, Cause: what inhibits it}
