BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('d36cadf1693c4419b4f4899d82c718f6','hw1',NULL,'default_course');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('5497e8b452e04d7e82093a1dac572d93','search-precision','b24bcc2152684f29ba29069e4bf5693a','GradeCell');
INSERT INTO "base_cell" VALUES('6225bcf37c2243618720022355fd9969','which-error-costs','b24bcc2152684f29ba29069e4bf5693a','GradeCell');
INSERT INTO "base_cell" VALUES('630b694fe23842e7bda95e22898dbb7b','write-precision','b24bcc2152684f29ba29069e4bf5693a','GradeCell');
INSERT INTO "base_cell" VALUES('525191e6336148be98627af4684e04bc','misses','b24bcc2152684f29ba29069e4bf5693a','GradeCell');
INSERT INTO "base_cell" VALUES('0c1b924660464cdeb45ee73671ee3ad8','written-1','b24bcc2152684f29ba29069e4bf5693a','GradeCell');
INSERT INTO "base_cell" VALUES('f6a3482bea19486fb2b9ccc4eac1610b','search-precision','b24bcc2152684f29ba29069e4bf5693a','SolutionCell');
INSERT INTO "base_cell" VALUES('0bc84dde7c86467092ec90bd2db6478b','which-error-costs','b24bcc2152684f29ba29069e4bf5693a','SolutionCell');
INSERT INTO "base_cell" VALUES('c05de54bb3fe4a3fb0521e36beda7465','write-precision','b24bcc2152684f29ba29069e4bf5693a','SolutionCell');
INSERT INTO "base_cell" VALUES('cdbc001b425c4d358b030c84adc84703','misses','b24bcc2152684f29ba29069e4bf5693a','SolutionCell');
INSERT INTO "base_cell" VALUES('a6ecebacdc734ee3b4a921ed4bc6a51b','written-1','b24bcc2152684f29ba29069e4bf5693a','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('bd5b6fecda194177adea9355c309fca8','226d4b6d54b74dd59a28c49ee9d3d066','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('ea81f34e22194ab0977bbac112e8527f','226d4b6d54b74dd59a28c49ee9d3d066','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('9b8dc67034db4057a3e79f1adbede554','226d4b6d54b74dd59a28c49ee9d3d066','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('28bb6e8c99b14f06984605ee9ea42a6e','226d4b6d54b74dd59a28c49ee9d3d066','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('20a5b5e82f074720af9e040d65874fdb','226d4b6d54b74dd59a28c49ee9d3d066','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,'Give an example, with $F_1$.
- Très bien');
INSERT INTO "comment" VALUES('0e4242a45bac43dabddc800676fd4fc6','fbb7dd5c4ed140a7935e507b5fbed46f','f6a3482bea19486fb2b9ccc4eac1610b',NULL,'That is recall.');
INSERT INTO "comment" VALUES('b073cf431db64b318dc81c190ea780ad','fbb7dd5c4ed140a7935e507b5fbed46f','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('a9978c3384b94bce8e2fef190e97ac5c','fbb7dd5c4ed140a7935e507b5fbed46f','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('90d649bb0b2a402aa398f7868fa745a3','fbb7dd5c4ed140a7935e507b5fbed46f','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('93282d96d86740e7833cad17dfa4c33d','fbb7dd5c4ed140a7935e507b5fbed46f','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,NULL);
INSERT INTO "comment" VALUES('c2414de1bf9e4ac3bfa6e66be85cba47','eb45cb49b5e34675b5c09c31a717e624','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('fee822c34f6b405aab651e1cebe5fb96','eb45cb49b5e34675b5c09c31a717e624','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('c307999c289d49b5937e24cd0368a04c','eb45cb49b5e34675b5c09c31a717e624','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('3d026931430c410e9d6ea4ef6dc19c7f','eb45cb49b5e34675b5c09c31a717e624','cdbc001b425c4d358b030c84adc84703',NULL,'=Count again.');
INSERT INTO "comment" VALUES('ceca6eeb6a574f5b8db5e54a1a315cf3','eb45cb49b5e34675b5c09c31a717e624','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,NULL);
INSERT INTO "comment" VALUES('b20e45c128384d9a8511db3018799e9d','376b86aa2a254821931aa7a9e68b294e','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('71f9278a1b004edb93e26096a63c4b67','376b86aa2a254821931aa7a9e68b294e','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('7c1e484bb2a84358b23cd29bf121a9f3','376b86aa2a254821931aa7a9e68b294e','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('aec5e74709634a03982ed7c80b679294','376b86aa2a254821931aa7a9e68b294e','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('4f3156df3b704c55b5803d356c49b8e0','376b86aa2a254821931aa7a9e68b294e','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,'Entered after the last run.');
INSERT INTO "comment" VALUES('19484a6c3f14401fb9e39042c575378b','8d6fe88aa1c54ab2b827cd38a883a46b','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('45ba89f34b8941a7a29b77198474e9a6','8d6fe88aa1c54ab2b827cd38a883a46b','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('e4cc4ae57e104e9882c7707b45e87890','8d6fe88aa1c54ab2b827cd38a883a46b','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('4bc2e832840b446bb17cd36fd914142c','8d6fe88aa1c54ab2b827cd38a883a46b','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('2426f4c25c4a45dba7571947d74ce276','8d6fe88aa1c54ab2b827cd38a883a46b','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,'Too short.');
INSERT INTO "comment" VALUES('9e6a57f1eabe44bf987dceeacb651379','2a0b49b5aca1408282c6e36f53509eb2','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('dd7ab7a300a74fc1b8d8df6cdbcdb4d3','2a0b49b5aca1408282c6e36f53509eb2','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('43440d0e9f174a89a6f0149ce4417f6d','2a0b49b5aca1408282c6e36f53509eb2','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('17f65954b1d2495db42b07be197bb13f','2a0b49b5aca1408282c6e36f53509eb2','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('6bfbe8bb9153416fadc9af2c7a419277','2a0b49b5aca1408282c6e36f53509eb2','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,NULL);
INSERT INTO "comment" VALUES('e5c34ebf1fb74f5cbe2239e787dab324','9066350af0964b03a93efe98a80451ac','f6a3482bea19486fb2b9ccc4eac1610b',NULL,NULL);
INSERT INTO "comment" VALUES('42dd0416ca924b7d8ce7ecc2613fa554','9066350af0964b03a93efe98a80451ac','0bc84dde7c86467092ec90bd2db6478b',NULL,NULL);
INSERT INTO "comment" VALUES('2004ca64d38b486fa2513687a30a6f16','9066350af0964b03a93efe98a80451ac','c05de54bb3fe4a3fb0521e36beda7465',NULL,NULL);
INSERT INTO "comment" VALUES('8cadcb0fd8e443c88f8e6df3bd2f2e7d','9066350af0964b03a93efe98a80451ac','cdbc001b425c4d358b030c84adc84703',NULL,NULL);
INSERT INTO "comment" VALUES('83ef8787563d44fe9d7e20bfc9008554','9066350af0964b03a93efe98a80451ac','a6ecebacdc734ee3b4a921ed4bc6a51b',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('1b25c8ffbd2f4bdd8c25f7afc73d70f2','226d4b6d54b74dd59a28c49ee9d3d066','5497e8b452e04d7e82093a1dac572d93',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fbbb013b8a30445f9f6a677b3b116a41','226d4b6d54b74dd59a28c49ee9d3d066','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('1a199d416af84946b1afcaf6b5414ab9','226d4b6d54b74dd59a28c49ee9d3d066','630b694fe23842e7bda95e22898dbb7b',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ff173f7cda23425f8884aef8eb656936','226d4b6d54b74dd59a28c49ee9d3d066','525191e6336148be98627af4684e04bc',8.0,NULL,0.5,0);
INSERT INTO "grade" VALUES('550793414995486db05bef1d8e7a4794','226d4b6d54b74dd59a28c49ee9d3d066','0c1b924660464cdeb45ee73671ee3ad8',NULL,4.0,NULL,0);
INSERT INTO "grade" VALUES('0b6a6f3e0313460e9f2523c2eb1a4674','fbb7dd5c4ed140a7935e507b5fbed46f','5497e8b452e04d7e82093a1dac572d93',0.5,0.75,NULL,0);
INSERT INTO "grade" VALUES('74d750adde5d4fa3be363089b909c60d','fbb7dd5c4ed140a7935e507b5fbed46f','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b835d82ad0ff462b991d06e852986783','fbb7dd5c4ed140a7935e507b5fbed46f','630b694fe23842e7bda95e22898dbb7b',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d1e10ee21543478aa3f22e5dbb144d03','fbb7dd5c4ed140a7935e507b5fbed46f','525191e6336148be98627af4684e04bc',8.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2e07c40ebf5e450b876943d42d9a1788','fbb7dd5c4ed140a7935e507b5fbed46f','0c1b924660464cdeb45ee73671ee3ad8',NULL,2.0,1.0,0);
INSERT INTO "grade" VALUES('3b3c0c333755492b8b2fe1bf0e60335b','eb45cb49b5e34675b5c09c31a717e624','5497e8b452e04d7e82093a1dac572d93',0.5,NULL,NULL,0);
INSERT INTO "grade" VALUES('0d484046034747e5be2a8b7e0f6ab3db','eb45cb49b5e34675b5c09c31a717e624','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('cf66c3d215b54e35baa9e3ff32a4c435','eb45cb49b5e34675b5c09c31a717e624','630b694fe23842e7bda95e22898dbb7b',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b0d4a2def94845888e24b1353e006dc4','eb45cb49b5e34675b5c09c31a717e624','525191e6336148be98627af4684e04bc',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('17935ef3190c411e981a04ecd6445bcb','eb45cb49b5e34675b5c09c31a717e624','0c1b924660464cdeb45ee73671ee3ad8',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e54f24f266014eaab3f91bf56c20a97f','376b86aa2a254821931aa7a9e68b294e','5497e8b452e04d7e82093a1dac572d93',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6c63218a50014397b40cfffeb53bb1c8','376b86aa2a254821931aa7a9e68b294e','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c2ad12dab2ee4b21991ab12d09929f4c','376b86aa2a254821931aa7a9e68b294e','630b694fe23842e7bda95e22898dbb7b',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('b525687981584185bb355a95531f4c84','376b86aa2a254821931aa7a9e68b294e','525191e6336148be98627af4684e04bc',8.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9dd1d7c7a86742c48db4c70f87fd8fad','376b86aa2a254821931aa7a9e68b294e','0c1b924660464cdeb45ee73671ee3ad8',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('005f50e5393a427daf21c6ed33b7f6cd','8d6fe88aa1c54ab2b827cd38a883a46b','5497e8b452e04d7e82093a1dac572d93',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('486455a3e5964dc6b377ead53e6f13d5','8d6fe88aa1c54ab2b827cd38a883a46b','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('02a6bc7dfe894ef1940c8284e5376cbd','8d6fe88aa1c54ab2b827cd38a883a46b','630b694fe23842e7bda95e22898dbb7b',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3ca688b5b7624a45872615a41577244c','8d6fe88aa1c54ab2b827cd38a883a46b','525191e6336148be98627af4684e04bc',8.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('01f80bad3d6044ea9ac7d1aced0ca06a','8d6fe88aa1c54ab2b827cd38a883a46b','0c1b924660464cdeb45ee73671ee3ad8',NULL,3.0,NULL,1);
INSERT INTO "grade" VALUES('94c081a0c1144441a66218566b9c59f4','2a0b49b5aca1408282c6e36f53509eb2','5497e8b452e04d7e82093a1dac572d93',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8d0a9e8dfb31401e988593c2dcf044ef','2a0b49b5aca1408282c6e36f53509eb2','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8cf0bc4a1cad4fc7a2ef421879bb84c4','2a0b49b5aca1408282c6e36f53509eb2','630b694fe23842e7bda95e22898dbb7b',0.0,1.0,NULL,0);
INSERT INTO "grade" VALUES('06b27320d1ea4cc8a13c350775977aa1','2a0b49b5aca1408282c6e36f53509eb2','525191e6336148be98627af4684e04bc',8.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c1f7213e8f194cd8b786f8c68d571b3f','2a0b49b5aca1408282c6e36f53509eb2','0c1b924660464cdeb45ee73671ee3ad8',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('160f1d61ce114be296f19757941498d2','9066350af0964b03a93efe98a80451ac','5497e8b452e04d7e82093a1dac572d93',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('61a5ca10708d4a4aa7d734858ba4de13','9066350af0964b03a93efe98a80451ac','6225bcf37c2243618720022355fd9969',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9121983ca5f64158a630998b7b8b63be','9066350af0964b03a93efe98a80451ac','630b694fe23842e7bda95e22898dbb7b',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('7823c124fa23460cae825faa76600757','9066350af0964b03a93efe98a80451ac','525191e6336148be98627af4684e04bc',8.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c3b775a7112f4e9a92c1d68a822a4902','9066350af0964b03a93efe98a80451ac','0c1b924660464cdeb45ee73671ee3ad8',NULL,5.0,NULL,0);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('5497e8b452e04d7e82093a1dac572d93',1.0,'code');
INSERT INTO "grade_cells" VALUES('6225bcf37c2243618720022355fd9969',2.0,'code');
INSERT INTO "grade_cells" VALUES('630b694fe23842e7bda95e22898dbb7b',4.0,'code');
INSERT INTO "grade_cells" VALUES('525191e6336148be98627af4684e04bc',8.0,'code');
INSERT INTO "grade_cells" VALUES('0c1b924660464cdeb45ee73671ee3ad8',5.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('b24bcc2152684f29ba29069e4bf5693a','hw1','d36cadf1693c4419b4f4899d82c718f6','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('f6a3482bea19486fb2b9ccc4eac1610b');
INSERT INTO "solution_cells" VALUES('0bc84dde7c86467092ec90bd2db6478b');
INSERT INTO "solution_cells" VALUES('c05de54bb3fe4a3fb0521e36beda7465');
INSERT INTO "solution_cells" VALUES('cdbc001b425c4d358b030c84adc84703');
INSERT INTO "solution_cells" VALUES('a6ecebacdc734ee3b4a921ed4bc6a51b');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('9d8a450a2acb43d5ae5dfad50908f0da','_instructions','markdown',1,'# hw1

This assignment is worth 20 points.

1. Type your student id between the quotes below, and choose **Run ▸ Run All Cells**. Your numbers come from your id, so check it before you start.
2. Replace each `...` with your answer, and run the cell. It says whether the answer can be read, not whether it is right. Add cells for your working wherever you like.
3. Follow the steps under **Hand in**, at the end.

For marking, your notebook is run again from top to bottom, without the internet or your other files. Your answer is the last value that you give to `assignment.confirm`. Write functions yourself: one that hands the work to `course_eval` or scikit-learn is held for review.','5715b3d5f80ca9c3c21d88271ee3060b','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('f2a4ac8e23f2461ea40a9653aa589a9d','_set-up','code',1,'# Run this cell as it is. It loads the questions.
from course_eval.grading import open_assignment

assignment = open_assignment(
    format=1,
    occasion="hw1-cdd881cd",
    questions=[
        ["search-precision", 2],
        ["which-error-costs", 1],
        ["write-precision", 1],
        ["misses", 1, "/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4WxaCOVdAD2Iiuc0Kz3uC/NZx9WvDNrftqUpQdhjjnBp6nEKG/u535uG5hR5bIRZUzhlLU0PIxyPJaBlwxpWdZhO+i2c7XDkkfZoxuB27x0vKNjZjKPcOWjWJMWkWf29llbCjN2JCGMQLxI3/NuzYisEEJuIo32dtxbV6X8lvZXnNGN9sksLqBTAre6W5lk0I9emzoExWAdRZq3iQUt1D2DVsjSw1YICAdvYY0/c0XeCexeaWHOZ/bYpBP2rKqQ3HoHm0wA+L3xKBHziEbEnSMFECyDqO+AnMQCbbhboOjEvL9UBOlVTS29tKrzEyV/rFH0LLba4qea9C8E6zZqqjMA7YBH1cIEEy24fl7qwgn9M5IVmz53hrDIoHPHRQyHy5bQAF307lOObgbljLK37MCt/K5awe4J0FzZ2bhkp+KxlUlvmzZ4aDNbycDGFpAfiHxC3ahSU62fZeQGf9TJkDTTO4Ny9jJRe14WMZtizhIKtVo3dTNLaAXc3tuu3e3FPz1kzkvdLo0C8Hez4r2uANi+ygZw1vdw9NDAeSbIQAzRt3ZZ6Z1OxfX+8KDgDc4glJ1+0KZ1QZr+XRzduVr5+aSUsxPJ5q1pfRJb1eBKuwfJr86znUMhIpS4ryRAO5TFrl3TduV5eJm7iFt676vjlThAz5r9Wmx3MxWjdZ/7zrFiDXMCLq6v31e2eJ59dymwUVDmqEigi60HOk0mUnyv627XsHaqlQZgEQH89qLPVA2e4TucsewLla5anmMXx7Hh88uB6XiOe8gYb5XJ//ulIT21iJdnLV/Ovv8PflgwPCN4aV8rayf+gyIWy7N36kERtetbowP9vGzk3JPbYYwJRWZQgGqQR/tBpDU+t8ZQIzRLv15nIEXck0iXs/a7eUUInjdRgf9GJMw/SbcEvQM7jfhw/TJsj9AiXpOIFVt1nCTPlVfbSeZVRm03RuKdjWh48dq3XAuNl0xtzGa9itCpf3R2Y6rP6FEbLmIVx6rjC04Vd7BO5w/dMXJbSV0yg8nCNSQ+VVAcBhMbLjWuTOsMK765YfI4FFQzVCjh9EqrP4U+zFFeteRd7DNVnfORVfUZsfc0miKNar6mvQUMX/6FG6BKkUFY6buX9y3BNgOw2UNBH8rt5LYeMwviVzUUErFJPJ3N/TIXarancWxuWiqDBHvur+dtVtEZjnIuj/ggQy7kXeeKD9Ksi1d9jsEq3oOB6FpJTplJ5HYm6hQJdidpHFVydAEiCWcgJJLAqBZtp84ifLMaqIBFgA/0dJk8cOblfl+ZWzauHf8nBKpiD8ZwtuzSjIE7TBEpuyWNL9t9/ivR5tWdHbFUyjB9s3VEP1SUot4UBWD8k1jrndc1HPA3cGwdi0bW1ICfQ+Nb4K166QMVxICwq+/P14ctuMzRbXW6jvAoWFcwkh7JkV2qC19GD+8SYu9p/zpPPflq2uCpF+7DShOB87GS4NHHandyAvc5bSpQR3CgR8nGk0ShdtNHWorXMT4UnGSdGCaZrwWDalfRHT+BZDzbb2jIBrI8Zjh2BITHJQfqX6hsoGzPRp96WiaM023lz7ZFekP5fYS+YhK0X01rnU/a7WguMYF/vNRQZIVyvkNFzsOprsH3qXaYXli5WPiIO35WnDW0hBD9Rb2xYAtma9FsN4c4jxdMR4xCxm36MgsJUN4FDgdyEeBY+2QX134sxbHm4oIdaPRD86H5ffowSUiQU3GLj/6C6mpcXg7YOhfLClC6b8yu7p47j8NUqOu9/g4iUf8z3U0D73ha0QcIYUva9/hCEdeCmo4XPfSDK+HH3YGHAHZMEASaQ/MQq9uhyBXu13Q0lnyHde7hQW49/+4IWwFaYxVcZLgq8oWuaerBJlmhrN5DIz4JGnB2Aq7XbmjJcIoyFbpvcvq28zFyyb0oH3JCGhWGyYIKktHNIgHHNFaKMqBBJpiDa4ga75y6mmmpEv9q2fZu0WdDKnqL+uHGkEs9pjMv2LF9P6xr5AiHEGEP7sm1e4BbGY9l0SIOSDyAgBt+TnnnlFmpWrrJPQzYW+5z4R/O1xkeTCQ+z8DnZaQ19j3NgRcz0+POmSuxbv3IsXpByA3lrGLk2sPGSbam1+aCDnNXlGBz8iotcVK5muSUv4zVJEpa5E3S2OqaEV9NHd2Z9+zy4uCi9C1TfLvyMaq+9RdS4NsHomJAuF/s2u2GJOd3OQ6pXj60U31AI0B8rmwLNDnStkM6tIA8C4UDMFES6IVEWDRwQUvG0fz61zvTEUSjql3acLIg2FsTrIBuIyxdP0fswQOqiL5eP/wQDx1GxTZ/3UhZN3IHvASeBIB9Q37TYhya+eQFw9VAlwkRLxewwmqI+vs0x5KKhaHEDnX0kutupJjxlFMspYfMB5XAt44lB/v/qv0pWNPq5JjuoPkewb+nfqkXf2eXqdplNG2xHBTWWL9Da2iBW4gp6P2XmxiEo1hUm6c/iIgZmx6DIOPungd0X34M6uRCNl+RyT5oIo+yBXSr0exWXG7wBOIRi3YMMHR+BfQaaXt9VXkCV/a/S43Q0QY+XmWYM2PY0FLSD1dY2pgeU/yKa3qUfOq0riYtCukZY9QNJU5RTFx0ksUWhXsZi489diZ8mtw5bwvXonM7k4PHVOvNoC2M37ZpH7xMkh8GGuLwWvFiBsdGErhl0VWN/6MVpV1a01QXbae1XzLO5cv9NSBOw15gbV1CtOPI90I//kCWyvz9TtBDG2/vT/UhPv12QiOiH13HoEQRoSTb7nxEogLcmc6Mroa2h3nSKgBbYDVnJxTEL+da/O5unaCTkGqHkNGwSkVv2GkafNAePpUqHGuWXeQjWqVwzrYiYv/XFF64of3cm/Hrtg/kJ9cmSYMJ0f5cL6T7mTSAjVmZV1BgmcqrNdnOcqntxfwEsj8IswWPLwSSZzukPBnIUY1qAvlt16XTmiqhCAOpMvUrOJK+4extK6rND1lf+3wzcBcYpS4nhM6h/voJeSdtkrbld6sTnCQ2OzpD+Ms6LUeoLWs7SqK9f8/ft8BqWuQG790ovLr0pSg7fhC0+oJZIqAAAAABFQDHh/FsHJwABgRLb2AUAF3khA7HEZ/sCAAAAAARZWg=="],
    ],
)','4d393da71402b831fe2dbbb4688b4f11','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('6871b3eae7b94f70b1af0f03665497e5','_heading-1','markdown',1,'## 1. How much of what came back is useful? (1&nbsp;point)','4ae9589bfd3bbdff42d85a4e467076f5','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('fcb2d922ac244276bab0713630852145','_show-1','code',1,'assignment.show(1, student_id)','77fe9e2a2db34338fd45322580ec75ef','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('d3ce888f077243768b12d104a7dcf8c2','search-precision','code',0,'answer_1 = ...

assignment.confirm(1, answer_1)','241ef069ada9893ec6ecdcfbf315052f','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('d073e9949b1f4d87bb1e7e3d5f91d942','_heading-2','markdown',1,'## 2. Choose the score (2&nbsp;points)','9ae8a8cd549d224c124681be1d8f82c0','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('16c9964400a74098a5f184fd2b199dba','_show-2','code',1,'assignment.show(2, student_id)','2bc102a15c8ad2f5edeff6e7f0322ba2','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('9583845ebff04360bb877d88168304a3','which-error-costs','code',0,'answer_2 = ...

assignment.confirm(2, answer_2)','4b654e77efd467c28db96ffd7e94aae4','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('4d0850e8e7dc45939e65844b6b0e5ba0','_heading-3','markdown',1,'## 3. Precision from two lists (4&nbsp;points)','c13876e122312a291fb9266e01d26796','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('c54cfc1ec8ff45ebb71e614c3aac096f','_show-3','code',1,'assignment.show(3, student_id)','64e5953e433b0bb9189432d57064eb71','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('f786d25cdff8439dba7ce73ff9187130','write-precision','code',0,'def my_precision(gold, predicted, positive):
    ...


assignment.confirm(3, my_precision)','4160250c869053dc207c5c2fda833edc','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('881ceb982dc0418dba72fdfa0194c859','_heading-4','markdown',1,'## 4. Spam worth <span>&#36;</span>5 to <span>&#36;</span>9 &lt;each&gt; (8&nbsp;points)','51a2cf925b39259ed23a62808247fa23','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('920e0b92a91d4e129c2c45b11b540fbb','_show-4','code',1,'assignment.show(4, student_id)','1ae8c64ed0759f72ad313f3b151d013c','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('9201fe0c902c471f990dc2d7ee6325fb','misses','code',0,'answer_4 = ...

assignment.confirm(4, answer_4)','eb78b2a1d680da1a801b00b38fdb4f5f','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('3abe0ce57fb5458f80cb5b54b306333d','_heading-5','markdown',1,'## 5. In your own words (5&nbsp;points)

Why is accuracy a poor score for <b>rare</b> classes?','2f6b5e151e07a10a98e8592ca275e5c4','b24bcc2152684f29ba29069e4bf5693a');
INSERT INTO "source_cell" VALUES('d5b9fe323ae841ca90020dd368bb91ad','written-1','markdown',0,'*Double-click here, and replace this line with your answer.*','f98317b76106e7761355cb25c2e38d78','b24bcc2152684f29ba29069e4bf5693a');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('s001',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s002',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s003',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s004',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s005',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s006',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('s007',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('8aef4b2e31d74f879b062afce45551a1','d36cadf1693c4419b4f4899d82c718f6','s001',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('ab6164ff1aca49e8966d00866e001df1','d36cadf1693c4419b4f4899d82c718f6','s002',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('9f8acffa47e945f2905ba3efc8325acc','d36cadf1693c4419b4f4899d82c718f6','s003',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('14e4202f9a1a47de950938f17b772bc4','d36cadf1693c4419b4f4899d82c718f6','s004',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('f6eef37dd9d1420892043c59878fdcad','d36cadf1693c4419b4f4899d82c718f6','s005',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('6e1ad13ef87345f99104374ab86fcd83','d36cadf1693c4419b4f4899d82c718f6','s006',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('a7773e26dced4b92bce885ee61256f0f','d36cadf1693c4419b4f4899d82c718f6','s007',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('226d4b6d54b74dd59a28c49ee9d3d066','8aef4b2e31d74f879b062afce45551a1','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('fbb7dd5c4ed140a7935e507b5fbed46f','ab6164ff1aca49e8966d00866e001df1','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('eb45cb49b5e34675b5c09c31a717e624','9f8acffa47e945f2905ba3efc8325acc','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('376b86aa2a254821931aa7a9e68b294e','14e4202f9a1a47de950938f17b772bc4','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('8d6fe88aa1c54ab2b827cd38a883a46b','f6eef37dd9d1420892043c59878fdcad','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('2a0b49b5aca1408282c6e36f53509eb2','6e1ad13ef87345f99104374ab86fcd83','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
INSERT INTO "submitted_notebook" VALUES('9066350af0964b03a93efe98a80451ac','a7773e26dced4b92bce885ee61256f0f','b24bcc2152684f29ba29069e4bf5693a',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
COMMIT;
